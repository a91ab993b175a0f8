"""The analysis board. Its state is a record, which the browser keeps in the page's address."""
