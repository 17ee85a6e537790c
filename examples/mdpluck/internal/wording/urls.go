package wording

import "github.com/mdpluck/mdpluck/validator"

// URLChange says what becomes of the address of a moved file.
func URLChange(url validator.URLChange) string {
	switch {
	case url.Redirected:
		return "the URL " + url.Old + " redirects to " + url.New
	case url.New == "":
		return "the URL " + url.Old + " is gone, since its file leaves the site"
	}
	return "the URL " + url.Old + " becomes " + url.New + ", with no redirect"
}
