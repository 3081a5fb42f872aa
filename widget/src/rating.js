// A rating is `{feedbackType, value}`, where a null value withdraws. One that comes from the form also has `reasons`
// and `comment`. The API's records have the same fields.

export const detailsOf = (rating) => ({ reasons: [...(rating?.reasons ?? [])], comment: rating?.comment || null });

export const isFromForm = (rating) => rating.reasons;

/** A ticket reads only the value of a vote on another message. Such a record names no rater, and its comment is unknown. */
export const isValueOnly = (rating) => rating?.feedbackUserId === null;

export const withoutDetails = ({ feedbackType, value }) => ({ feedbackType, value });

export const sameValue = (a, b) => a?.feedbackType === b?.feedbackType && a?.value === b?.value;

const spelled = (rating) => JSON.stringify([detailsOf(rating).reasons.sort(), detailsOf(rating).comment]);

export const sameDetails = (a, b) => spelled(a) === spelled(b);

export const hasDetails = (rating) => !sameDetails(rating, undefined);

export const sameRating = (a, b) => sameValue(a, b) && sameDetails(a, b);
