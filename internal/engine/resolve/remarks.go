package resolve

import "strings"

// addRemark ends the message with something about the tree that bears on many links
// alike, such as that a symlink is not followed.
func (j *Judgement) addRemark(text string) {
	j.remark = " (" + text + ")"
	j.Message += j.remark
}

// Remarks has the remarks that a list of findings has made so far. The zero value has none.
type Remarks struct {
	made map[string]bool
}

// DropRepeat takes the remark out of a judgement's message, unless it is the first
// to make it.
func (r *Remarks) DropRepeat(j *Judgement) {
	switch {
	case j.remark == "":
	case r.made[j.remark]:
		j.Message = strings.Replace(j.Message, j.remark, "", 1)
	case r.made == nil:
		r.made = map[string]bool{j.remark: true}
	default:
		r.made[j.remark] = true
	}
}
