bad-metadata = this is not a problem's metadata: { $reason }
bad-limit = timeLimitMs is not a limit that a judge could have
file-too-long = this file is longer than { $megabytes } MB
file-unreadable = this cannot be read: { $reason }
