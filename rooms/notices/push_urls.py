from django.urls import path

from rooms.notices.views import push

urlpatterns = [
    path("push/subscribe/", push.subscribe, name="push-subscribe"),
    path("push/unsubscribe/", push.unsubscribe, name="push-unsubscribe"),
]
