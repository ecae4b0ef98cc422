keep-going: true  # a failed download leaves the other results to be made
rerun-incomplete: true
# Each rule carries a digest of its code as a param, so reinstalling the same code reruns nothing.
rerun-triggers: [mtime, params, input]
scheduler: greedy
show-failed-logs: true
