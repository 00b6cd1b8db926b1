# yaml-language-server: $schema=reviewfix.schema.json
version: 1
rules:
  exclude: [LiteralsFirstInComparisons, "spotbugs:*"]
paths:
  include: [core, "services/*/src/main"]
  exclude: ["**/legacy"]
max-suggestions: 5
max-model-calls: 20
