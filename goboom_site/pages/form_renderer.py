from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "form.html"
    field_template_name = "field.html"
