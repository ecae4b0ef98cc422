# Snakemake adds profiles/default to this. Pass your site's account and partition with
#   --default-resources slurm_account=NAME slurm_partition=NAME
executor: slurm
jobs: 100
cores: 1  # of one group, since the executor runs its jobs in turn
local-cores: 2
retries: 2  # each retry doubles the memory and the time
latency-wait: 60
slurm-status-command: squeue  # sacct hangs where Slurm keeps no accounts
slurm-init-seconds-before-status-checks: 2

# Jobs of a few seconds to a minute share an allocation, which asks for the sum of their times.
groups:
  - read_network=prepare
  - split=prepare
  - score=score
  - score_classical=score
  - sweep_trees=score
  - link_comparison=tables
  - link_claims=tables
group-components:
  - score=24
