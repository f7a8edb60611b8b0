"""What any page is made of: markup, headings, controls and tables."""
