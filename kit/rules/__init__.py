"""A week and its facts to findings. The rules never see a sentence."""
