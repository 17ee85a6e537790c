package locate

import (
	"encoding/json"
	"errors"
	"strings"
)

// Message is one turn of a conversation.
type Message struct {
	// Role is who spoke, such as "system", "user" or "assistant".
	Role    string `json:"role"`
	Content string `json:"content"`
}

func (m Message) hasContent() bool { return strings.TrimSpace(m.Content) != "" }

// UnmarshalJSON reads a message as chat APIs write it: its content is a string,
// null or an array of parts. Text parts are joined by line breaks. Other parts,
// such as images, tool calls and thinking, are left out.
func (m *Message) UnmarshalJSON(data []byte) error {
	message := chatMessage{m.Role, chatContent(m.Content)}
	if err := json.Unmarshal(data, &message); err != nil {
		return err
	}
	m.Role, m.Content = message.Role, string(message.Content)
	return nil
}

type chatMessage struct {
	Role    string      `json:"role"`
	Content chatContent `json:"content"`
}

// chatContent is the text of a message's content.
type chatContent string

func (c *chatContent) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(c)) == nil {
		return nil
	}
	var parts []struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
	if json.Unmarshal(data, &parts) != nil {
		return errors.New(`a message's content is neither a string nor an array of {"type", "text"}`)
	}
	var texts []string
	for _, part := range parts {
		switch part.Type {
		case "text", "input_text", "output_text", "":
			if part.Text != "" {
				texts = append(texts, part.Text)
			}
		}
	}
	*c = chatContent(strings.Join(texts, "\n"))
	return nil
}
