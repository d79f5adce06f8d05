// Suggests this device's time zone, unless one has been chosen.
const field = document.querySelector("select[name=time_zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isAnswer = document.getElementById("form-error");
if (!field.value && !isAnswer && [...field.options].some((option) => option.value === own)) field.value = own;
