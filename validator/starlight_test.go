package validator_test

const (
	starlightStart = "import starlight from '@astrojs/starlight'\nexport default {integrations: [starlight("
	starlightEnd   = ")]}"
	mintlifyStart  = `{"name": "S", "navigation": {}`
)
