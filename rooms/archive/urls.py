from django.urls import path

from rooms.archive.views import imports, my_games, profile, replay

urlpatterns = [
    # The "@" keeps a browser from reading a name such as ".." as part of the path.
    path("@<str:username>/", profile.profile, name="profile"),
    path("games/", my_games.my_games, name="my-games"),
    path("games/imported/", my_games.imported_games, name="imported-games"),
    path("games/import/", imports.import_game, name="import-game"),
    path("games/import/preview/", imports.preview, name="import-preview"),
    path("games/import/<slug:upload>/", imports.progress, name="import-progress"),
    path("games/records.txt", my_games.download_games, name="download-games"),
    path("game/<slug:code>/", replay.replay, name="replay"),
    path("game/<slug:code>/record.txt", replay.download, name="download-record"),
    path("game/<slug:code>/delete/", imports.delete_import, name="delete-import"),
]
