// Lines that many examples share.
export const HOME = 'Given I am on "/"';
export const SIGN_IN = 'Given I am on "/sign-in"';
export const CATALOGUE = 'Given I am on "/catalogue"';
export const LOANS = 'Given I am on "/loans"';
export const DONATE = 'Given I am on "/donate"';
export const WALK = "When I move through the page";
export const SEARCH = 'When I activate the "Search" button';
export const RETURN = 'When I activate the "Return the step ladder" button';
export const includes = (text: string): string => `Then the announcement should include "${text}"`;
