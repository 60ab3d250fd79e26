"""The entry point, navigation, and the widgets and charts that pages share."""
