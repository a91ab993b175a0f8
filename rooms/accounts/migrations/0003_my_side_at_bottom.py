from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0002_pending_deletion'),
    ]

    operations = [
        migrations.AddField(
            model_name='player',
            name='my_side_at_bottom',
            field=models.BooleanField(blank=True, null=True),
        ),
    ]
