# What the committed board shows. After a change here or to these records, run `make refresh`.
format_version: 1

# A run's part (arm, sample, canary, repeat, injection) is read from its manifest.
runs:
  - final-live-reader
  - final-live-model_notes
  - final-live-cascade
  - final-live-cascade-deciding
  - final-live-model_notes-local
  - final-live-vocab_dates
  - final-live-vocab
  - final-live-modal
  - final-everyday-reader
  - final-everyday-tuned
  - final-everyday-vocab_dates
  - final-everyday-vocab
  - final-everyday-modal
  - final-everyday-store
  - final-awkward-reader
  - final-awkward-tuned
  - final-awkward-vocab_dates
  - final-awkward-vocab
  - final-awkward-modal
  - final-awkward-store
  - corpus-reader
  - corpus-model_pack
  - corpus-model_pack-local
  - corpus-tuned
  - corpus-vocab_dates
  - corpus-vocab
  - corpus-modal
  - corpus-store
  - canary-model_notes
  - canary-model_notes-repeat
  - injection-reader
  - injection-model_notes
  - injection-tuned
  - injection-vocab_dates
  - injection-vocab
  - injection-modal
  - injection-store

# Measurements that are not runs. A page says "not measured" for one that is missing.
evidence:
  census: data/census.json
  key_check: data/key_check.json
  key_check_weeks: data/derived/key-check-weeks.json
  unrelated_notes: data/reader/unrelated.json
  reader_traps: data/reader/traps.json
  local_model: data/local-model.json
  chain_benchmark: data/benchmarks/chain.json
  libraries: data/benchmarks/libraries.json
