# US dollars for a million tokens. `input` is the uncached price. A workspace's own data/rates.yml replaces this file.
# Where a row has `off_peak`, the plain prices hold in `peak_hours` (UTC, Monday to Friday) and the others at all other
# times. `read_on` is the day on which the copy was read: no row was checked against a bill or a provider's live page.
- model: deepseek-flash
  provider: DeepSeek
  input: 0.30
  cached_input: 0.006
  output: 1.20
  off_peak: {input: 0.15, cached_input: 0.003, output: 0.60}
  peak_hours: [01:00-04:00, 06:00-10:00]
  source: https://api-docs.deepseek.com/quick_start/pricing
  source_kind: third-party copy, in the package genai-prices 0.4.0
  read_on: 2026-12-25
  remark: Chinese public holidays are off-peak too, and are priced here as peak.
- model: gpt-5.4-mini
  provider: OpenAI
  input: 0.75
  cached_input: 0.075
  output: 4.50
  source: https://developers.openai.com/api/docs/pricing
  source_kind: two third-party copies that agree, in the packages genai-prices 0.4.0 and adk-model 0.6.0
  read_on: 2026-12-25
- model: gpt-5.4
  provider: OpenAI
  input: 2.50
  cached_input: 0.25
  output: 15.00
  source: https://developers.openai.com/api/docs/pricing
  source_kind: two third-party copies that agree, in the packages genai-prices 0.4.0 and adk-model 0.6.0
  read_on: 2026-12-25
- model: claude-opus-5
  provider: Anthropic
  input: 5.00
  cached_input: 0.50
  output: 25.00
  source: https://platform.claude.com/docs/models/opus-5/overview
  source_kind: undated stored copies of the provider's own model and pricing pages, which agree
  read_on: 2026-12-31
  remark: The OpenAI-compatible endpoint, which is the one that kit calls, does not cache.
- model: claude-haiku-4-5
  provider: Anthropic
  input: 1.00
  cached_input: 0.10
  output: 5.00
  source: https://platform.claude.com/docs/zh-CN/models/haiku-4-5/overview.md
  source_kind: undated stored copy of the provider's own page; the cached price is from the package genai-prices 0.4.0
  read_on: 2026-12-25
  remark: The OpenAI-compatible endpoint, which is the one that kit calls, does not cache.
