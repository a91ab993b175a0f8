from django.urls import path

from frontend import font, installing, languages

urlpatterns = [
    path("language/", languages.switch, name="switch-language"),
    path("i18n.js", languages.script_catalogue, name="javascript-catalog"),
    path("fonts/kanit.woff2", font.heading_font, name="heading-font"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
]
