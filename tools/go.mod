module github.com/croupier/croupier/tools

go 1.26.8
