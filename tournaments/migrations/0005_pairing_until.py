from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_formats_from_the_catalogue")]

    operations = [migrations.AddField("event", "pairing_until", models.DateTimeField(null=True))]
