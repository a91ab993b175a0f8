from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from rooms.accounts.forms import AdminLoginForm
from rooms.accounts.models import User

admin.site.login_form = AdminLoginForm
admin.site.register(User, UserAdmin)
admin.site.unregister(EmailAddress)  # always empty: addresses are kept on the user
