package locate

import (
	_ "embed" // for the prompts
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// The prompts mark each place to fill in as {name}.
var (
	//go:embed prompts/system.txt
	systemPrompt string
	//go:embed prompts/user.txt
	userPrompt string
	//go:embed prompts/partial.txt
	partialNotice string
	//go:embed prompts/schema.json
	replySchema string
)

// prompter builds the prompts of one request. It quotes the question and each message
// on one line, so that none of their text can pass for a numbered line of the file.
type prompter struct {
	conversation, question string
}

func newPrompter(request Request) prompter {
	var p prompter
	if len(request.History) > 0 {
		var turns strings.Builder
		for _, message := range request.History {
			fmt.Fprintf(&turns, "%q: %q\n", message.Role, message.Content)
		}
		p.conversation = "<conversation>\n" + turns.String() + "</conversation>\n"
	}
	if strings.TrimSpace(request.Query) != "" {
		p.question = fmt.Sprintf("Question: %q\n", request.Query)
	}
	if strings.TrimSpace(request.Also) != "" {
		p.question += fmt.Sprintf("Related words: %q\n", request.Also)
	}
	return p
}

func (p prompter) prompt(w window) Prompt {
	first, last := w.lineRange()
	var lines strings.Builder
	for n := first; n <= last && w.Len() > 0; n++ {
		fmt.Fprintf(&lines, "%d| %s\n", n, w.clamp(w.file.lines.Line(n)).Of(w.file.Text))
	}
	notice := ""
	if w.Len() < len(w.file.Text) {
		notice = strings.NewReplacer(
			"{first}", strconv.Itoa(first),
			"{last}", strconv.Itoa(last),
			"{total}", strconv.Itoa(w.file.lines.Count()),
		).Replace(partialNotice)
	}
	user := strings.NewReplacer(
		"{conversation}", p.conversation, "{question}", p.question,
		"{path}", strconv.Quote(w.file.Path), "{notice}", notice, "{lines}", lines.String(),
	).Replace(userPrompt)
	return Prompt{
		Messages: []Message{{Role: "system", Content: systemPrompt}, {Role: "user", Content: user}},
		Schema:   json.RawMessage(replySchema),
	}
}
