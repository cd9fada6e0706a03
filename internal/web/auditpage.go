package web

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"

	"github.com/croupier/croupier/internal/audit"
)

// AuditPageStart is how every audit page begins.
const AuditPageStart = "<!doctype html>"

// An AuditPage writes an audit as one page that needs no other file. Give it
// each hand as the audit tells it, and then the report.
//
// Nothing from a transcript is written as markup: it is all in base64.
type AuditPage struct {
	out      *bufio.Writer // keeps its first error for Finish
	recorder *recorder
}

// NewAuditPage starts a page.
func NewAuditPage(w io.Writer) (*AuditPage, error) {
	head, err := auditPageHead()
	if err != nil {
		return nil, err
	}
	p := &AuditPage{out: bufio.NewWriterSize(w, 64<<10)}
	p.recorder = newRecorder(func(name string, data []byte) {
		fmt.Fprintf(p.out, "<script type=\"application/gzip\" id=%q>%s</script>\n", name, base64.StdEncoding.EncodeToString(data))
	})
	_, err = p.out.WriteString(head)
	return p, err
}

// AddHand suits audit.Options.Hand.
func (p *AuditPage) AddHand(h *audit.Hand) error { return p.recorder.addHand(h) }

// Finish ends the page. The warnings are shown with the verdict.
func (p *AuditPage) Finish(report *audit.Report, warnings []string) error {
	if err := p.recorder.addReport(report, warnings); err != nil {
		return err
	}
	fmt.Fprintln(p.out, "</head><body><noscript>This page needs JavaScript.</noscript></body></html>")
	return p.out.Flush()
}

func auditPageHead() (string, error) {
	const entry, start = "page/standalone.js", `import "page/standalone.js";`
	modules := map[string]string{}
	if err := inlineModule(entry, modules); err != nil {
		return "", err
	}
	importMap, err := json.Marshal(map[string]any{"imports": modules})
	if err != nil {
		return "", err
	}
	var style []byte
	for _, name := range []string{"base", "cards", "audit"} {
		sheet, err := fs.ReadFile(embedded, "page/style/"+name+".css")
		if err != nil {
			return "", err
		}
		style = append(style, sheet...)
	}
	// A checkout on Windows may add these, and a browser drops them before it hashes.
	style = bytes.ReplaceAll(style, []byte("\r"), nil)
	policy := fmt.Sprintf("%s; script-src %s %s data:; style-src %s", strictPolicy, hashSource(importMap), hashSource([]byte(start)), hashSource(style))
	return fmt.Sprintf(`%s
<html lang="en"><head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Croupier audit</title>
<style>%s</style>
<script type="importmap">%s</script>
<script type="module">%s</script>
`, AuditPageStart, policy, style, importMap, start), nil
}

var importPath = regexp.MustCompile(`from "(\.\.?/[^"]+)"`)

// inlineModule makes data URLs of a module and all that it imports. Such a URL
// has no folder, so each relative import becomes a name in the import map.
func inlineModule(name string, modules map[string]string) error {
	if _, done := modules[name]; done {
		return nil
	}
	source, err := fs.ReadFile(embedded, name)
	if err != nil {
		return err
	}
	var imports []string
	source = importPath.ReplaceAllFunc(source, func(clause []byte) []byte {
		imported := path.Join(path.Dir(name), string(importPath.FindSubmatch(clause)[1]))
		imports = append(imports, imported)
		return fmt.Appendf(nil, "from %q", imported)
	})
	modules[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(source)
	for _, imported := range imports {
		if err := inlineModule(imported, modules); err != nil {
			return err
		}
	}
	return nil
}

func hashSource(content []byte) string {
	sum := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
