"""The screens. Each is imported when first shown, and knows its app only as a `ScreenHost`."""
