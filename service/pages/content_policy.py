"""What a browser may load for a page, and who may frame it."""

_OWN_FILES = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"

CONTENT_POLICY = f"{_OWN_FILES}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
FRAMEABLE_POLICY = f"{_OWN_FILES}; form-action 'none'; base-uri 'none'"
