package journal

import (
	"os"

	"golang.org/x/sys/windows"
)

// restrict replaces the access list that the file inherits from its folder:
// Windows ignores the mode that a file is created with.
func restrict(f *os.File) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	const what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	if err := windows.SetNamedSecurityInfo(f.Name(), windows.SE_FILE_OBJECT, what, nil, nil, list, nil); err != nil {
		return &os.PathError{Op: "make owner-only", Path: f.Name(), Err: err}
	}
	return nil
}

// syncDir does nothing: Windows refuses to flush a folder that os.Open opened.
func syncDir(string) error { return nil }
