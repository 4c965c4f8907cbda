import io

import pikepdf

from apps.workspace.sample import sample_pdf


def resaved(change=lambda pdf: None, **options):
    saved = io.BytesIO()
    with pikepdf.open(io.BytesIO(sample_pdf())) as pdf:
        change(pdf)
        pdf.save(saved, **options)
    return saved.getvalue()


def with_password():
    return resaved(encryption=pikepdf.Encryption(user="secret", owner="secret"))
