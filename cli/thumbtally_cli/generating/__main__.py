from thumbtally_cli.generating.files import ROOT, generated_files, leftover_files

files = generated_files()
for path, text in files.items():
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        print(f"Wrote {path.relative_to(ROOT)}")
for path in leftover_files(files):
    path.unlink()
    print(f"Deleted {path.relative_to(ROOT)}")
