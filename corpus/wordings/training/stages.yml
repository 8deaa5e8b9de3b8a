# The encoder is trained in stages. Each adds sets to those before it; `rate` is its first and last share of the full rate.
- {adds: [w02, w03, w04, w05], epochs: 4, rate: [1, 0]}
- {adds: [w01, w06, w07, w08, w09, w10], epochs: 2, rate: [1, 0.7]}
