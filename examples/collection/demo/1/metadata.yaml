title: "Longest rising run"
timeLimitMs: 1000
memoryLimitMb: 128
