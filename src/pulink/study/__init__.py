"""Any link predictor, judged on any network."""
