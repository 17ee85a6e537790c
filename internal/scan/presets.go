package scan

// The syntax of each flavour. For a generator it is what a text is parsed in when
// no config is at hand; a site's config may turn switches on or off.
const (
	GitHubSyntax   = Metadata | Math | HTMLHeadings
	ObsidianSyntax = Metadata | Math | SpacedLinks | Wikilinks | NoteImages | BlockIDs | PercentComments
	MixedSyntax    = GitHubSyntax | ObsidianSyntax | WaryWikilinks | HeadingIDs

	// BareMkDocsSyntax has no extension, and MkDocsSyntax those that most sites turn on.
	BareMkDocsSyntax = Metadata | HTMLHeadings | PythonBlocks | TightHeadings
	MkDocsSyntax     = BareMkDocsSyntax | Admonitions | Details | Tabs | Attributes | MarkdownInHTML | Snippets

	DocusaurusSyntax = Metadata | HTMLHeadings | Containers | AltInHeadings | MDX
	HugoSyntax       = Metadata | HTMLHeadings | DefinitionLists | Shortcodes | AltInHeadings | SmartDashes
	MdBookSyntax     = HTMLHeadings | DefinitionLists | BookIncludes | SmartDashes
	VitePressSyntax  = Metadata | HTMLHeadings | Containers | Attributes | ViteIncludes | EmojiCodes | RawEntities
)
