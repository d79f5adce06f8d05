"""What a server needs around its routes: settings, trusted hosts, logs, and what the API and the pages share."""
