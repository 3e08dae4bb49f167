"""The pocket card: its layout, its files, and the dialog that saves them."""
