"""The routes of a guardian's pages."""

from django.urls import path

from goboom_site.family import views

urlpatterns = [
    path("", views.family, name="family"),
    path("join/<slug:key>/", views.become_guardian, name="become-guardian"),
    path("<int:pk>/", views.child_page, name="child"),
    path("<int:pk>/play/", views.play_as, name="play-as-child"),
    path("<int:pk>/answer/", views.answer, name="child-answer"),
    path("<int:pk>/decline/", views.decline_invitation, name="child-decline"),
    path("<int:pk>/leave-club/", views.leave_club, name="child-leave-club"),
    path("<int:pk>/link/", views.guardian_link, name="guardian-link"),
    path("<int:pk>/remove-guardian/", views.remove_guardian, name="remove-guardian"),
    path("<int:pk>/grow-up/", views.grow_up, name="grow-up"),
]
