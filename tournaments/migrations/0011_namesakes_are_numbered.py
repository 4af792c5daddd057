"""Apart from the step before it, since PostgreSQL alters no table that has checks pending."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_keep_what_was_published")]
    operations = [
        migrations.AddConstraint(
            "person",
            models.UniqueConstraint(fields=["club", "name", "twin"], name="namesakes_are_numbered"),
        )
    ]
