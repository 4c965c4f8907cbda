from apps.accounts.centres import appoint
from apps.accounts.models import Centre


def make_cohort(adviser, *students, centre="Northfield Careers", name="Class of 2027"):
    centre, _ = Centre.objects.get_or_create(name=centre)
    appoint(adviser, centre)
    cohort = centre.cohorts.create(name=name)
    for student in students:
        cohort.enrolments.create(user=student)
    return cohort
