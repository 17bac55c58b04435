from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_judge",
            field=models.BooleanField(default=False, help_text="May answer questions and publish rulings."),
        ),
    ]
