package locate

import (
	"strings"
	"sync"
)

// synonymGroups pairs the everyday words of questions with those that manuals use for
// the same thing. A "|" or a line break ends a group. The words are about software in
// general, not about any one subject.
const synonymGroups = `
	combine merge join|delete remove erase|create add make|change modify edit alter
	disable deactivate|enable activate
	hide hidden exclude ignore skip|show display view|find search|start begin launch|stop end finish close terminate
	reopen restore recover undo|error failure fail|temporary transient|permanent persistent
	maximum max limit|minimum min
	size length|big large|fast quick speed|slow expensive|number numeric numerical digit|text string|folder directory
	picture image photo|phone mobile|computer desktop|setting option preference|syntax format grammar|shortcut hotkey
	env environment|var variable|arg argument parameter|doc documentation|repo repository|app application
	allow permit|forbid prohibit|require mandatory must|multiple several many|duplicate repeated|empty blank
	send export upload|fetch download retrieve|save store keep|check validate verify|wait delay timeout|price cost
	choose select pick|order sort|replace override overwrite|unique distinct|visible expose|color colour`

// synonymsByStem maps the stem of each word to all the words of its group.
var synonymsByStem = sync.OnceValue(func() map[string][]string {
	groups := map[string][]string{}
	for group := range strings.FieldsFuncSeq(synonymGroups, func(r rune) bool { return r == '|' || r == '\n' }) {
		words := strings.Fields(group)
		for _, word := range words {
			groups[stem(word)] = words
		}
	}
	return groups
})
