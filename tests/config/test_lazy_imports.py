import io

from config.runtime.static import HashedStorage


def test_a_module_that_is_loaded_late_is_named_by_its_hash_and_a_type_is_left_alone(tmp_path):
    source = 'const late = () => import("./b.js").then(/** @type {import("./c.js").Use} */ (use));'
    storage = HashedStorage(location=tmp_path)
    storage.save("a.js", io.BytesIO(source.encode()))
    storage.save("b.js", io.BytesIO(b"export const b = 1;\n"))
    list(storage.post_process({name: (storage, name) for name in ("a.js", "b.js")}))
    hashed = (tmp_path / storage.stored_name("a.js")).read_text()
    assert hashed == source.replace("b.js", storage.stored_name("b.js")) != source
