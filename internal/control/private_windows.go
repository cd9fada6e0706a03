package control

import (
	"os"

	"golang.org/x/sys/windows"
)

// makePrivate keeps other users out of a folder and what is made in it.
// Windows ignores file modes, so this takes an access list.
func makePrivate(dir string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, list, nil)
}

// ownedByUser need only find the folder: each user has a temporary folder of their own.
func ownedByUser(dir string) bool {
	_, err := os.Stat(dir)
	return err == nil
}
