"""A backup is a zip of every row as JSON, so it restores into either database.

It names the migrations that its rows belong to. A later version builds that schema, fills it and
migrates on, so `FORMAT` never has to change with the models.
"""

from goboom_site.backups.layout import BadBackup
from goboom_site.backups.reading import Backup
from goboom_site.backups.restoring import emptied_for, fill
from goboom_site.backups.writing import save_backup, write_backup

__all__ = ["Backup", "BadBackup", "emptied_for", "fill", "save_backup", "write_backup"]
