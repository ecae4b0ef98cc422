from pathlib import Path

ROOT = Path(str(workflow.current_basedir))


configfile: ROOT / "config" / "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/fetch.smk"
