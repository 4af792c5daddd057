"""A parent's pages: making a child's account and looking after it."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.forms import ChildForm, NicknameForm, SetPasswordForm
from accounts.models import Player
from accounts.signing_in.sessions import signed_in_adult

MOST_CHILDREN = 20


@never_cache
@login_required
@sensitive_post_parameters()
@limits.PASSWORD_FORMS.on_post
def family(request: HttpRequest) -> HttpResponse:
    """List a parent's children, and add one."""
    parent = signed_in_adult(request)
    children = list(parent.children.order_by("pk"))
    data = request.POST if request.method == "POST" else None
    form = ChildForm(data, instance=Player(parent=parent))
    if form.is_valid() and len(children) >= MOST_CHILDREN:
        form.add_error(None, _("An account can have %(n)d children.") % {"n": MOST_CHILDREN})
    if made := form.register():
        messages.success(request, _("%(name)s can now play.") % {"name": made.name})
        return redirect("family")
    return render(request, "accounts/family.html", {"form": form, "children": children})


@never_cache
@login_required
@sensitive_post_parameters()
@limits.PASSWORD_FORMS.on_post
def child(request: HttpRequest, pk: int) -> HttpResponse:
    """Change a child's nickname or password."""
    young = get_object_or_404(signed_in_adult(request).children, pk=pk)
    context = {"name": young.name, "username": young.username, "pk": pk}
    nickname = NicknameForm(
        request.POST if "display_name" in request.POST else None, instance=young
    )
    password = SetPasswordForm(young, request.POST if "new_password1" in request.POST else None)
    for form in (nickname, password):
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved."))
            return redirect("family")
    forms = {"nickname": nickname, "password": password}
    return render(request, "accounts/child.html", context | forms)


@require_POST
@login_required
def play_as(request: HttpRequest, pk: int) -> HttpResponse:
    """Sign this device in as one of the parent's children."""
    young = get_object_or_404(signed_in_adult(request).children, pk=pk, is_active=True)
    login(request, young)
    messages.success(request, _("This device is now %(name)s's.") % {"name": young.name})
    return redirect("home")
