"""Let a reader write and run the coding exercises in the page."""
