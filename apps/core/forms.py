from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """`{{ form }}` gives an error summary and every field; `{{ form.name.as_field_group }}` gives one."""

    form_template_name = "components/form.html"
    field_template_name = "components/field.html"
