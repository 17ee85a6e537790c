package main

func Example() {
	main()
	// Output:
	// Terms: Marked for inclusion: "Pay on delivery."
	// Prices: Link not eligible for extraction: The page is a draft
	// Old terms: Link not eligible for extraction: Full-file links require --full-files flag
}
