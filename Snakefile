from pathlib import Path

ROOT = Path(str(workflow.current_basedir))


configfile: ROOT / "config" / "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/split.smk"
include: "workflow/rules/embed.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/links.smk"
include: "workflow/rules/predict.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/ratings.smk"
