from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "form.html"
