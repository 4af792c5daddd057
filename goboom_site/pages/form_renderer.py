"""How every form is drawn."""

from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Draws forms and their fields with the site's own templates."""

    form_template_name = "shared/form.html"
    field_template_name = "shared/field.html"
