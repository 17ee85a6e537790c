package scan

// The syntax of each flavour. For a generator this is the default, which a site's
// config may change.
const (
	GitHubSyntax   = Metadata | Math | HTMLHeadings
	ObsidianSyntax = Metadata | Math | SpacedLinks | Wikilinks | NoteImages | BlockIDs | PercentComments
	MixedSyntax    = GitHubSyntax | ObsidianSyntax | WaryWikilinks | HeadingIDs | EditorLinks | Labels |
		LinksInRawHTML

	// BareMkDocsSyntax has no Markdown extensions. MkDocsSyntax adds those that most sites use.
	BareMkDocsSyntax = Metadata | HTMLHeadings | PythonBlocks | TightHeadings
	MkDocsSyntax     = BareMkDocsSyntax | Admonitions | Details | Tabs | Attributes | MarkdownInHTML | Snippets

	DocusaurusSyntax = Metadata | HTMLHeadings | Containers | AltInHeadings | MDX
	HugoSyntax       = Metadata | HTMLHeadings | DefinitionLists | Shortcodes | AltInHeadings | SmartDashes |
		JSONMetadata
	MdBookSyntax    = HTMLHeadings | DefinitionLists | BookIncludes | SmartDashes
	VitePressSyntax = Metadata | HTMLHeadings | Containers | Attributes | ViteIncludes | EmojiCodes | RawEntities

	// KramdownSyntax is the part of JekyllSyntax that its usual Markdown parser brings.
	KramdownSyntax = Kramdown | PythonBlocks | MarkdownInHTML | Attributes | DefinitionLists | SmartDashes
	JekyllSyntax   = Metadata | HTMLHeadings | Math | Liquid | KramdownSyntax

	// StarlightSyntax is that of a .md page. A .mdx page adds MDX.
	StarlightSyntax = Metadata | HTMLHeadings | Containers | SmartDashes | PageLinks | AliasedImports
	MintlifySyntax  = Metadata | HTMLHeadings | Math | MDX | SmartyPants | Components | AliasedImports
)
