package userfile

import (
	"errors"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// scanTimeout outlasts a virus scanner's or an indexer's look at a small file.
const scanTimeout = 2 * time.Second

// private lets in the user, the system and its administrators, as OpenSSH does for a key. Windows
// ignores a file's mode, and would give it the access list of its folder.
func private(inherit string) (*windows.SECURITY_DESCRIPTOR, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	list := "D:P"
	for _, who := range []string{user.User.Sid.String(), "SY", "BA"} {
		list += "(A;" + inherit + ";FA;;;" + who + ")"
	}
	return windows.SecurityDescriptorFromString(list)
}

// CreatePrivate makes a file that other users cannot open. It fails if there is one already.
func CreatePrivate(path string) (*os.File, error) {
	descriptor, err := private("")
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	security := windows.SecurityAttributes{SecurityDescriptor: descriptor}
	security.Length = uint32(unsafe.Sizeof(security))
	file, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, &security, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(file), path), nil
}

// Restrict closes a folder, and what is made in it, to other users.
func Restrict(dir string) error {
	descriptor, err := private("OICI")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	const what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}

// whenFree tries again while another program has the file open, since Windows then neither renames nor
// removes it. Nor does it open one that is just being replaced.
func whenFree(do func() error) error {
	for deadline := time.Now().Add(scanTimeout); ; time.Sleep(10 * time.Millisecond) {
		err := do()
		held := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !held || time.Now().After(deadline) {
			return err
		}
	}
}
