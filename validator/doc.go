// Package validator checks the local links of Markdown documents. It is the
// module's one resolver: each link comes back with its [Target], the very span
// that extraction takes, or with a verdict that says what is wrong and
// suggests what was meant.
//
//	v, err := validator.New(os.DirFS("docs"))
//	report, err := v.Validate(ctx, validator.Request{})
//	for _, finding := range report.Findings { ... }
//
// A broken link is data in the [Report]. An error means that the call itself
// failed. For many calls on one tree, or for unsaved text, take a [Snapshot].
//
// Paths are from the root and use "/". Nothing outside the root is opened,
// even through a symlink, and nothing is written: repairs come back as a [Fix].
package validator
