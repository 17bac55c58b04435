import django.db.models.deletion
import foundation.wording
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('cards', '0002_full_text_index'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=100, unique=True)),
                ('game', models.CharField(max_length=20)),
                ('date', models.DateField()),
                ('is_shipped', models.BooleanField(default=False)),
                ('leading_words', models.TextField(help_text='Those of its question and its subjects, folded for searching.')),
                ('words', models.TextField(help_text='All of its words, likewise.')),
                ('question', models.TextField()),
                ('answer', models.TextField()),
                ('source', models.TextField()),
                ('position', models.TextField(blank=True, help_text='JSON, as text so that its keys keep their order.')),
                ('superseded_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='supersedes', to='rulings.ruling')),
            ],
            options={
                'ordering': ['-date', 'pk'],
                'indexes': [models.Index(fields=['superseded_by', 'game', 'date'], name='rulings_in_force')],
            },
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(default=foundation.wording.short_code, max_length=12, unique=True)),
                ('game', models.CharField(max_length=20)),
                ('text', models.TextField()),
                ('cards', models.JSONField(default=list)),
                ('rules', models.JSONField(default=list)),
                ('asked_at', models.DateTimeField(auto_now_add=True)),
                ('answer', models.TextField(blank=True)),
                ('answered_at', models.DateTimeField(null=True)),
                ('answered_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('asked_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='questions', to=settings.AUTH_USER_MODEL)),
                ('ruling', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='questions', to='rulings.ruling')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Mention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('name', models.CharField(max_length=120)),
                ('name_key', models.TextField(db_index=True)),
                ('number', models.CharField(blank=True, max_length=40)),
                ('printing', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='cards.printing')),
                ('ruling', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='rulings.ruling')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by', models.CharField(blank=True, help_text='A username; none for an upgrade or a command.', max_length=30)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('verb', models.CharField(max_length=40)),
                ('differences', models.JSONField(default=list, help_text='A list of [label, before, after].')),
                ('note', models.CharField(blank=True, max_length=200)),
                ('ruling', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='history', to='rulings.ruling')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Tag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('keyword', 'Keyword'), ('rule', 'Rule'), ('format', 'Format')], max_length=10)),
                ('value', models.CharField(max_length=120)),
                ('ruling', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tags', to='rulings.ruling')),
            ],
            options={
                'ordering': ['pk'],
                'indexes': [models.Index(fields=['kind', 'value'], name='rulings_tag_kind_583a1e_idx')],
            },
        ),
    ]
