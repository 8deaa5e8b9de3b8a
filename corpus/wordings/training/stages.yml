# The encoder is trained in stages. Each adds sets to those before it; `rate` is its first and last share of the full rate.
- {adds: [w02, w03, w04, w05], epochs: 4, rate: [1, 0]}
- {adds: [w01, w06, w07, w08, w09, w10], epochs: 2, rate: [1, 0.7]}
- {adds: [w11, w12, w13, w14], epochs: 2, rate: [0.8, 0.6]}
- {adds: [w16, w21, round1-everyday, round1-awkward], epochs: 3, rate: [0.65, 0.45]}
