not-toml = this is not valid TOML: { $reason }
quote-names = a line reads name = value, and a name with spaces or non-English letters needs quotes: "왼쪽 버튼" = [1, 0]
unknown-key = there is no key '{ $name }'
expected = expected { $what }
a-number = a whole number from { $least } to { $most }
did-you-mean = did you mean '{ $name }'?
known-keys = the keys are { $keys }
a-real = a number from { $least } to { $most }
a-string = text in quotes
a-table = a table
a-list = a list
